import { Keyboard, LogOut, Monitor, Moon, Sun, UserRound } from "lucide-react";
import { useTheme } from "next-themes";
import { signOut } from "@/components/accounts/auth-client";
import { useMe } from "@/components/accounts/me";
import { Avatar } from "@/components/ui/avatar";
import { Menu, MenuCheckItem, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { routes } from "@/lib/core/routes";
import { NAV_ROW } from "./nav-link";

const THEMES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
];

export function AccountMenu({ onHelp }: { onHelp: () => void }) {
  const me = useMe();
  const { theme, setTheme } = useTheme();
  return (
    <Menu
      align="start"
      className="w-56"
      trigger={
        <button type="button" className={NAV_ROW}>
          <Avatar name={me.name} className="-mx-0.5" />
          <span className="truncate">{me.name}</span>
          <span className="ml-auto text-xs font-normal text-faint capitalize">{me.role}</span>
        </button>
      }
    >
      <MenuLabel>Theme</MenuLabel>
      {THEMES.map(({ value, label, icon: Icon }) => (
        <MenuCheckItem key={value} checked={theme === value} onChange={() => setTheme(value)}>
          <Icon className="text-faint" />
          {label}
        </MenuCheckItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={UserRound} href={routes.settings("account")}>
        Account
      </MenuItem>
      <MenuItem icon={Keyboard} shortcut="?" onSelect={onHelp}>
        Keyboard shortcuts
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={signOut}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
