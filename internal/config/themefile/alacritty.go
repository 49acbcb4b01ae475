package themefile

import (
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"boringterminal/internal/theme"
)

// alacrittyFile is the part of Alacritty's config that a theme sets.
type alacrittyFile struct {
	Colors struct {
		Primary        struct{ Foreground, Background *string }
		Cursor         struct{ Cursor *string }
		Selection      struct{ Background *string }
		Normal, Bright map[string]string
		Indexed        []struct {
			Index uint8
			Color string
		} `toml:"indexed_colors"`
	}
}

var colorNames = [8]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

func (t *Theme) readAlacritty(text string) error {
	var file alacrittyFile
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			return fmt.Errorf("line %d: %.100q", line, err)
		}
		return fmt.Errorf("%.100q", err)
	}
	c := file.Colors
	for _, named := range []struct {
		slot  int
		value *string
		where string
	}{
		{theme.Foreground, c.Primary.Foreground, "colors.primary.foreground"},
		{theme.Background, c.Primary.Background, "colors.primary.background"},
		{theme.Cursor, c.Cursor.Cursor, "colors.cursor.cursor"},
		{theme.Selection, c.Selection.Background, "colors.selection.background"},
	} {
		if named.value != nil {
			t.set(named.slot, *named.value, named.where)
		}
	}
	for i, name := range colorNames {
		if value, ok := c.Normal[name]; ok {
			t.set(i, value, "colors.normal."+name)
		}
		if value, ok := c.Bright[name]; ok {
			t.set(i+8, value, "colors.bright."+name)
		}
	}
	for _, indexed := range c.Indexed {
		t.set(int(indexed.Index), indexed.Color, fmt.Sprint("indexed colour ", indexed.Index))
	}
	return nil
}
