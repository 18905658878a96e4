export { OidcSettings as default } from "@/components/accounts/oidc-settings";
