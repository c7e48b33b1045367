/** The shell draws the editor from the address, so that switching items needs no page from the server. */
export default function EditPage() {
  return null;
}
