package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"boringterminal/internal/vt"
)

// A size is the value of --size. It is zero if the flag was not given.
type size struct{ cols, rows int }

func (s *size) Type() string { return "COLSxROWS" }

func (s *size) String() string {
	if s.cols == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.cols, s.rows)
}

func (s *size) Set(text string) error {
	first, second, _ := strings.Cut(strings.ToLower(text), "x")
	cols, colsErr := strconv.Atoi(first)
	rows, rowsErr := strconv.Atoi(second)
	if colsErr != nil || rowsErr != nil || cols < vt.MinCols || rows < 1 || cols > vt.MaxCols || rows > vt.MaxRows {
		return fmt.Errorf("use COLSxROWS, such as 80x24, from %dx1 to %dx%d", vt.MinCols, vt.MaxCols, vt.MaxRows)
	}
	*s = size{cols, rows}
	return nil
}

// A timeout is the value of --timeout: a duration, or a number of seconds.
type timeout struct{ time.Duration }

func (t *timeout) Type() string { return "DURATION" }

func (t *timeout) String() string {
	if t.Duration == 0 {
		return "" // so that the help shows no default
	}
	return t.Duration.String()
}

func (t *timeout) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil && strings.Trim(text, "0123456789.") == "" {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d < 0 {
		return errors.New("use a duration such as 30s, 500ms or 1h")
	}
	t.Duration = d
	return nil
}

func addCwdFlag(cmd *cobra.Command, dir *string, usage string) {
	cmd.Flags().StringVar(dir, "cwd", "", usage)
	_ = cmd.MarkFlagDirname("cwd") // fails only for a flag that does not exist
}
