export { AskPage as default } from "@/components/research/ask/ask-page";
