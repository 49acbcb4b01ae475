//go:build linux

package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// measured returns the gauges that a process has.
func measured(process int) []gauge {
	if process == service || process == farService {
		return gauges[:]
	}
	return gauges[:heap]
}

// columnWidth is that of a process in the lines of samples.
func columnWidth(process int) int { return 4*len(measured(process)) + 1 }

func header() string {
	var names []string
	for _, g := range gauges {
		names = append(names, g.name)
	}
	line := "Each column is " + strings.Join(names, "/") + ".\n   time"
	for p, name := range processes {
		line += fmt.Sprintf("%*s", columnWidth(p), name)
	}
	return line
}

func (m sample) String() (line string) {
	for p, r := range m {
		figures := strings.Trim(fmt.Sprint(r[:len(measured(p))]), "[]")
		line += fmt.Sprintf("%*s", columnWidth(p), strings.ReplaceAll(figures, " ", "/"))
	}
	return line
}

// comparison is a table of every figure at three moments.
func comparison(start, steady, end sample) string {
	var text strings.Builder
	text.WriteString("At the start → after the last upgrade → at the end:\n")
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, g := range gauges {
		fmt.Fprint(table, "\t", g.name)
	}
	for p, name := range processes {
		fmt.Fprint(table, "\n", name)
		for g := range gauges {
			if fmt.Fprint(table, "\t"); g < len(measured(p)) {
				fmt.Fprintf(table, "%d → %d → %d", start[p][g], steady[p][g], end[p][g])
			}
		}
	}
	fmt.Fprintln(table)
	table.Flush()
	return text.String()
}
