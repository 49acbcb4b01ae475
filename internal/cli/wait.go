package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"boringterminal/internal/client"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/wire"
)

var waitStates = []wire.State{wire.Idle, wire.Working, wire.NeedsYou, wire.Exited, wire.Blocked, wire.Ready}

const waitStatesText = "idle, working, needs-you, exited, blocked or ready"

func waitCommand() *cobra.Command {
	var (
		until []string
		limit timeout
		anyOf bool
	)
	cmd := &cobra.Command{
		Use:   "wait ID --until STATE[,STATE] [--timeout 30s]",
		Short: "Wait until a session is in a state",
		Long: `Returns once the session is in one of the states, and fails if it exits or
closes instead. After "send --enter" it first waits for the next prompt mark,
report, reason or exit, so that it sees the new command and not the old state.
A session is ready once the program in front has reported a status or shown a
marked prompt.

With --any it takes several IDs and prints the id of the first to get there. It
then fails only when none can.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if anyOf && len(args) > 0 {
				return nil
			}
			return operands(0, "ID")(cmd, args)
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if anyOf {
				args = nil
			}
			return completeFirstSession(cmd, args, prefix)
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			states, err := parseStates(until)
			if err != nil {
				return err
			}
			ctx := cmd.Context()
			if limit.Duration > 0 {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, limit.Duration)
				defer cancel()
			}
			id, err := waitForFirst(ctx, names, states)
			switch {
			case errors.Is(err, context.DeadlineExceeded):
				return fmt.Errorf("timed out after %v waiting for session %s to be %s; 'boringterminal list' shows its state",
					limit.Duration, strings.Join(names, " or "), strings.Join(until, " or "))
			case err != nil || !anyOf:
				return err
			}
			return printText(fmt.Sprintln(id))
		},
	}
	cmd.Flags().StringSliceVar(&until, "until", nil, "the `STATE`s to wait for: "+waitStatesText)
	cmd.Flags().Var(&limit, "timeout", "fail after this long; without it, wait for ever")
	cmd.Flags().BoolVar(&anyOf, "any", false, "wait for the first of several sessions and print its id")
	completeFlag(cmd, "until", waitStates...)
	return cmd
}

func parseStates(names []string) ([]wire.State, error) {
	if len(names) == 0 {
		return nil, usagef("--until is missing: give %s", waitStatesText)
	}
	var states []wire.State
	for _, name := range names {
		state, err := parseState(name)
		if err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	return states, nil
}

func parseState(name string) (wire.State, error) {
	state := wire.State(strings.TrimSpace(name))
	if !slices.Contains(waitStates, state) {
		return "", usagef("unknown state %q: use %s", name, waitStatesText)
	}
	return state, nil
}

// waitForFirst returns the first session to reach one of the states, or the last error.
func waitForFirst(ctx context.Context, names []string, states []wire.State) (wire.ID, error) {
	c, err := dialWithin(ctx, names[0])
	if err != nil {
		return 0, err
	}
	defer c.Close()

	type outcome struct {
		reached wire.Session
		err     error
	}
	outcomes := make(chan outcome, len(names))
	for _, name := range names {
		id, err := resolve(ctx, c, name)
		if err != nil {
			return 0, err
		}
		go func() {
			reached, err := c.Wait(ctx, id, states...)
			outcomes <- outcome{reached, err}
		}()
	}
	var last outcome
	for range names {
		last = <-outcomes
		if last.err == nil {
			awaitDrawing(ctx, c, last.reached)
			break
		}
	}
	return last.reached.ID, last.err
}

const (
	// drawTime is several frames of a program that draws its own screen.
	drawTime = 100 * time.Millisecond
	// maxDrawings ends the wait for a screen that never rests.
	maxDrawings = 5
)

// awaitDrawing lets a program that has reported a result put it on the screen, where a get that
// follows will look. Agents send the report first.
func awaitDrawing(ctx context.Context, c *client.Client, s wire.Session) {
	isResult := func(r osc7501.Record) bool { return r.State == osc7501.Done || r.State == osc7501.Error }
	if s.Command == "" || !slices.ContainsFunc(s.Records, isResult) {
		return
	}
	screen, err := c.Read(ctx, s.ID, wire.Get{})
	for n, last := 0, ""; n < maxDrawings && err == nil && (n == 0 || screen != last); n++ {
		time.Sleep(drawTime)
		last = screen
		screen, err = c.Read(ctx, s.ID, wire.Get{})
	}
}

// dialWithin is dialFor that ends with ctx, since a suspended service is slow to give up on.
// The command ends then too, so a late connection needs no closing.
func dialWithin(ctx context.Context, name string) (*client.Client, error) {
	var c *client.Client
	dialed := make(chan error, 1)
	go func() {
		var err error
		c, err = dialFor(name)
		dialed <- err
	}()
	select {
	case err := <-dialed:
		return c, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
