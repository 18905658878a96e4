export const fileStemOf = ({ id }: { id: string }) => `experiment-${id.slice(-8)}`;

/** Where an attached report lies in its task's folder. */
export const reportFileOf = (experiment: { id: string }) => `evidence/${fileStemOf(experiment)}.md`;

export const REPORT_FILE = /evidence\/experiment-[\da-f]{8}\.md/u;
