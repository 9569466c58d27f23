// Inside another site's frame, the query says how to look, and nothing is stored.
export const query = new URLSearchParams(location.search);
export const embedded = query.has("embed");
