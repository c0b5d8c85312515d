export const departuresBehind = async () => undefined;
