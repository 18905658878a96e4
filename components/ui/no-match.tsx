import { SearchX } from "lucide-react";
import { Button } from "./button";
import { EmptyState } from "./empty-state";

/** For a list that its filters have emptied. */
export const NoMatch = ({ title, onClear }: { title: string; onClear: () => void }) => (
  <EmptyState icon={SearchX} title={title} action={<Button onClick={onClear}>Clear filters</Button>} />
);
