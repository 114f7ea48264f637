// Local storage belongs to one origin, port included. A cookie would go to every port.

export const token = () => localStorage.getItem("token") ?? "";

/** Takes the token itself, or an address that holds it. */
export function setToken(text) {
  localStorage.setItem("token", /[0-9a-f]{32}/.exec(text)?.[0] ?? "");
}

/** Moves a token out of the address bar, and says whether there was one. */
export function takeTokenFromAddress() {
  const given = location.hash.startsWith("#token=");
  if (given) {
    setToken(location.hash);
    history.replaceState(null, "", "/#/");
  }
  return given;
}
