// The key that lets a guest into a private server. A link has it at the end of its fragment.

const AT_THE_END = /(?:#|%23|&amp;|&|%26)key(?:=|%3D)(.*)$/is;

/**
 * With whatever a mail or a chat has added. Undefined if there is none.
 * @param {string} link
 */
export const keyIn = (link) => AT_THE_END.exec(link)?.[1];

export function dropKeyFromAddress() {
  const rest = location.hash.replace(AT_THE_END, "");
  if (rest !== location.hash)
    history.replaceState(history.state, "", location.pathname + location.search + rest);
}
