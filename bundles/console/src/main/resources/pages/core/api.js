import { token } from "./token.js";

/** Resolves to the response if it is a success, and else throws the server's sentence. */
export async function post(path, body, signal) {
  const headers = { Authorization: `Bearer ${token()}` };
  const response = await fetch(`/api/${path}`, { method: "POST", headers, body, signal }).catch(
    () => {
      throw new Error("the controller did not answer, so this may or may not have been done");
    },
  );
  if (!response.ok) {
    throw Object.assign(new Error((await response.json()).error), { status: response.status });
  }
  return response;
}

const result = async (path, body) => (await (await post(path, body)).json()).result;

export const command = (name, fields = {}) => result(`command/${name}`, JSON.stringify(fields));

export const upload = (file) => result("upload", file);

/** A path that opens a run's report once. */
export const reportTicket = (id) => result("report", JSON.stringify({ id }));
