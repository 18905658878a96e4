import path from "node:path";
import { BOARD_TOKEN, launch, startTestBoard, type BoardOptions } from "@/lib/testing/board";
import { startPostgres } from "@/lib/testing/postgres-server";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { memoryDuring, totalOf } from "./footprint";
import { timed } from "./measure";
import { writeProject } from "./tasks";

export const PROJECT = "bench";

export type DatabaseKind = "embedded" | "postgres";

/** What one measurement starts and makes, all of which goes when it ends. */
export class Setting {
  private readonly endings: (() => unknown)[] = [];

  constructor(private readonly database: DatabaseKind) {}

  onEnd(ending: () => unknown): void {
    this.endings.push(ending);
  }

  async end(): Promise<void> {
    for (const ending of this.endings.toReversed()) await ending();
  }

  folder(): string {
    const folder = temporaryFolder();
    this.onEnd(() => removeFolder(folder));
    return folder;
  }

  /** A new database, and its server's process if that is not the board's own. */
  async newDatabase(): Promise<{ options: BoardOptions; pids: number[] }> {
    if (this.database === "embedded") return { options: { embedded: true }, pids: [] };
    const postgres = await startPostgres();
    this.onEnd(postgres.close);
    return { options: { env: { DATABASE_URL: postgres.url } }, pids: [postgres.pid()] };
  }

  async board(env: BoardOptions["env"] = {}) {
    const { options, pids } = await this.newDatabase();
    const board = await startTestBoard({ ...options, env: { ...options.env, ...env } });
    this.onEnd(board.close);
    return { ...board, pids: [board.process.pid, ...pids] };
  }

  /** A new board into which `swarmboard import` has put this many tasks. */
  async boardWithTasks(count: number) {
    const folder = writeProject(path.join(this.folder(), PROJECT), count);
    const board = await this.board();
    const command = launch(["import", folder, "--project", PROJECT], {
      SWARMBOARD_URL: board.url,
      SWARMBOARD_TOKEN: BOARD_TOKEN,
    });
    const importing = timed(() => command.ended);
    const memory = await memoryDuring([...board.pids, command.pid], importing);
    const { code, stderr } = await command.ended;
    if (code !== 0) throw new Error(`The import failed: ${stderr}`);
    return { ...board, importMs: await importing, peakBytes: Math.max(...memory.map(totalOf)) };
  }
}
