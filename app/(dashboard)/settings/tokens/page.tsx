export { Tokens as default } from "@/components/accounts/tokens/tokens";
