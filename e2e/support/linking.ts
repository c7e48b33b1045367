/** Makes pages and files under one folder, and tells where links lead by paths within it. */
export function linkedTree(client, root: string) {
  const inside = (path: string) => path.slice(root.length + 1);
  const { documents, files } = client;
  return {
    root,
    page: (path: string, body = "", fields = {}) =>
      documents.create({ title: path, path: `${root}/${path}`, body, ...fields }),
    file: (path: string, text: string, replaces?) => files.put(`${root}/${path}`, new Blob([text]), { replaces }),
    move: ({ id }, path: string) => documents.update(id, () => ({ path: `${root}/${path}` })),
    edit: ({ id }, change) => documents.update(id, ({ body }) => ({ body: change(body) })),
    leads: async ({ id }) => (await documents.links(id)).map(({ to }) => to && inside(to.path)),
    backlinks: async ({ id }) => (await documents.backlinks(id).page()).items.map(({ path }) => inside(path)),
  };
}
