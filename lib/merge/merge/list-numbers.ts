import { mapSides } from "../sides";
import { type Match, type Node, versionsOf } from "../tree";

/** NaN for a bullet. */
export const numberOf = (item?: Node) => Number(/\d+/.exec(item?.marker ?? "")?.[0]);

/** The number that the list starts at, in each version. */
export const firstNumbers = (list: Match) => mapSides(versionsOf(list), ({ children }) => `${numberOf(children[0])}`);
