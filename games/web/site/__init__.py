"""What every route shares: addresses, cookies, languages, files and guards."""
