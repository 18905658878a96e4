export { Account as default } from "@/components/accounts/account";
