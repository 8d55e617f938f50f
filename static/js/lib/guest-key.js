// The key that lets a guest into a private server. A link has it at the end of its fragment.

const IN_FRAGMENT = /[#&]key=([^&]*)$/;

/** Take the key out of the address bar. Undefined if there is none. */
export function takeKeyFromAddress() {
  const key = IN_FRAGMENT.exec(location.hash)?.[1];
  if (key !== undefined)
    history.replaceState(history.state, "", location.href.replace(IN_FRAGMENT, ""));
  return key;
}
