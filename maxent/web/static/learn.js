export function startLearn() {}
