export const WORKFLOWS = ".tfw/workflows";

/** Where a swarm's platform-free files go. The folder may be shared with a project's own workflow files. */
export function layoutOf(swarm: string) {
  const folder = `${WORKFLOWS}/${swarm}`;
  return {
    folder,
    protocol: `${folder}/swarm.md`,
    swarmFile: `${folder}/swarm.yaml`,
    coordinator: `${folder}/coordinator.md`,
    card: (stage: string) => `${folder}/stages/${stage}.md`,
    template: (stage: string) => `${folder}/templates/${stage}.md`,
    install: (platform: string) => `${folder}/install/${platform}.md`,
    manifests: `${folder}/manifests`,
    manifest: (platform: string) => `${folder}/manifests/${platform}.json`,
  };
}
