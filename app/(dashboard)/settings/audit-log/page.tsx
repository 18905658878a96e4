export { AuditLog as default } from "@/components/team/audit-log";
