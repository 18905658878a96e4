import { resetLink } from "@/lib/accounts/auth/reset-token";
import { adoptStoredSecret } from "@/lib/accounts/auth/secret-file";
import { env } from "@/lib/core/env";
import { AppError } from "@/lib/core/errors";
import { email } from "@/lib/accounts/fields";
import { print, tell } from "./output";

/** Being able to read the board's key is the proof of authority. The board may keep running. */
export function printResetLink(address: string): void {
  const parsed = email.safeParse(address);
  if (!parsed.success) throw new AppError("invalid", `"${address}" is not an e-mail address.`);
  adoptStoredSecret();
  if (!process.env.SWARMBOARD_SECRET?.trim())
    throw new AppError(
      "not_found",
      `There is no board's key in ${env.dataDir()}. Name the board's data folder with --data, or set SWARMBOARD_SECRET as the server has it.`,
    );

  print(env.publicUrl() + resetLink(parsed.data, null).path);
  tell(
    `It works once, within a day, if ${parsed.data} has an account. If the board is at another address, put that before /reset.`,
  );
}
