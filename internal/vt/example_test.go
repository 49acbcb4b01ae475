package vt_test

import (
	"fmt"

	"boringterminal/internal/vt"
)

// A terminal is an io.Writer for a program's output.
func Example() {
	term := vt.New(20, 3, vt.Options{})
	_, _ = fmt.Fprint(term, "\x1b]2;build\a", "10%\r\x1b[32mdone\x1b[m\r\n$")

	fmt.Println("title:", term.Title())
	fmt.Print(term.Contents(false))
	// Output:
	// title: build
	// done
	// $
}

// The terminal does no I/O, so its owner carries replies back to the program.
func ExampleTerminal_TakeReplies() {
	term := vt.New(20, 3, vt.Options{})
	_, _ = fmt.Fprint(term, "hello", "\x1b[6n") // where is the cursor?

	fmt.Printf("%q\n", term.TakeReplies())
	// Output: "\x1b[1;6R"
}

type notifications struct{ vt.NopListener }

func (notifications) Notify(message string) { fmt.Println("notified:", message) }

// A listener hears what is not drawn. A sequence may be split anywhere between writes.
func ExampleListener() {
	term := vt.New(20, 3, vt.Options{Listener: notifications{}})
	_, _ = fmt.Fprint(term, "\x1b]9;Tests pa")
	_, _ = fmt.Fprint(term, "ssed\a")
	// Output: notified: Tests passed
}
