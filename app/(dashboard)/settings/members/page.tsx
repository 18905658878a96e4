export { Members as default } from "@/components/accounts/members/members";
