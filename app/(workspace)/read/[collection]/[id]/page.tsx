/** The shell draws the reading view from the address, so that following a link needs no page from the server. */
export default function ReadPage() {
  return null;
}
