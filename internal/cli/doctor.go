package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"boringterminal/internal/doctor"
)

func doctorCommand(window Window) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check that everything the terminal needs is here",
		Long:  "Checks the display, OpenGL, fonts, shell, config file, service and badge. Each\nfailure names its remedy.",
		Args:  operands(0),
		RunE: func(*cobra.Command, []string) error {
			if !doctor.Run(os.Stdout, window.Probe) {
				return errors.New("a check failed; the report names the remedy")
			}
			return nil
		},
	}
}
