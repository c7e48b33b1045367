/** The shell draws the folder from the address, so that opening one needs no page from the server. */
export default function BrowsePage() {
  return null;
}
