export { BackupSettings as default } from "@/components/server/backup-settings";
