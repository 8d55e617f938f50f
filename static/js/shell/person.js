// Keeps a tab to its person. Not a module: it has to run before the page of anyone else can.
{
  const KEY = "tilehall-person";
  const shown = String(document.documentElement.dataset.local);
  const here = new URL(location.href);
  try {
    const own = here.searchParams.has("local") ? shown : (sessionStorage.getItem(KEY) ?? shown);
    sessionStorage.setItem(KEY, own);
    if (own !== shown) {
      here.searchParams.set("local", own);
      stop();
      location.replace(here);
    }
    // The server goes by this cookie, so the next page is right at once, in a new tab too.
    const choose = () => {
      if (!document.cookie.includes("tilehall_local=")) return;
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure context.
      document.cookie = `tilehall_local=${own};Path=/;Max-Age=34560000;SameSite=Lax`;
    };
    for (const event of ["click", "auxclick", "beforeunload"])
      addEventListener(event, choose, true);
  } catch {
    // Storage is blocked, and with it the cookie that would tell people apart.
  }
}
