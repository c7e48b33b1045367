export * from "./indexes";
export * from "./keys";
export * from "./names";
export * from "./parts";
export * from "./rules";
