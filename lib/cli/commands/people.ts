import { Option, type Command } from "commander";
import { ROLES } from "@/lib/core/actor";
import { examples } from "./options";

export function register(program: Command): void {
  program
    .command("invite")
    .argument("<email>", "the address with which the person will sign in")
    .description("print a single-use link that creates someone's account")
    .addOption(new Option("--role <role>", "what they may do").choices(ROLES).default("reviewer"))
    .addHelpText("after", examples("invite ada@example.com --role editor"))
    .action(async (email: string, options) => (await import("../invite")).invite(email, options));
}
