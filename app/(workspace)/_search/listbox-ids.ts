/** The search field points at the results by these ids, as ARIA asks of a combobox. */
export const listId = "search-results";
export const optionId = (index: number) => `search-result-${index}`;
