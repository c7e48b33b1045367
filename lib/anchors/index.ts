export { followRanges } from "./follow-ranges";
