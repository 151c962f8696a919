export const name = "auction";
