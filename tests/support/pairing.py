"""Pairing devices in a `World`, where a device's id is its first player's name."""


def code_from(world, device="ann"):
    world.player(device).touch()
    return world.hall.accounts.codes.issue(device, "")


def claim(world, code, device="phone", address="lan"):
    world.hall.accounts.claim(
        device, "", code, address, lambda each, _: world.hall.roster.find(each, "?")
    )


def pair(world, device="phone", with_="ann"):
    claim(world, code_from(world, with_), device)
