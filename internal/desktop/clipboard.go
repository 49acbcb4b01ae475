package desktop

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"boringterminal/internal/disk"
)

// maxPasteBytes bounds what is read from the clipboard; a 6K screenshot is about 30 MiB.
const maxPasteBytes = 64 << 20

// pastePatience bounds a whole paste, since an owner can take each step in time and never finish.
const pastePatience = 20 * time.Second

// ErrNoImage means that the clipboard holds no image.
var ErrNoImage = errors.New("the clipboard holds no image")

var (
	errTooLarge = fmt.Errorf("what was copied is larger than %d MiB", maxPasteBytes>>20)
	errTooSlow  = errors.New("the program that holds the clipboard does not answer; copy it again")
)

// A copiedImage is an encoded image and its file extension.
type copiedImage struct {
	data []byte
	ext  string
}

// ReadText reads the clipboard, or X11's primary selection, then calls done from
// Dispatch; the text is empty if there is none. GLFW would wait for ever on a
// program that owns the selection and has hung. On macOS and Wayland, where GLFW
// is to be used, done is called at once with [errors.ErrUnsupported].
func (d *Desktop) ReadText(primary bool, done func(text string, err error)) {
	if clipboardText == nil {
		done("", errors.ErrUnsupported)
		return
	}
	go func() {
		text, err := within(pastePatience, func(ctx context.Context) (string, error) { return clipboardText(ctx, primary) })
		d.post(func() { done(text, err) })
	}()
}

// PasteImage writes the clipboard's image to a new file that only the user can
// read, then calls done from Dispatch with its path, or with [ErrNoImage] or
// another error. Call it when a paste finds no text.
func (d *Desktop) PasteImage(done func(path string, err error)) {
	read := clipboardImage()
	go func() {
		var path string
		img, err := within(pastePatience, read)
		if err == nil {
			path, err = disk.Do(os.TempDir(), img.save)
		}
		d.post(func() { done(path, err) })
	}()
}

// within returns what read does, or else errTooSlow once patience has run out. Read is told so,
// and is left behind if it cannot stop.
func within[T any](patience time.Duration, read func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var value T
	finished := make(chan error, 1)
	go func() {
		var err error
		value, err = read(ctx)
		finished <- err
	}()
	select {
	case err := <-finished:
		return value, err
	case <-ctx.Done():
		var none T
		return none, errTooSlow
	}
}

// save uses the temporary folder, which the system cleans: the program that is
// given the path may read it long after the window has gone.
func (img copiedImage) save() (string, error) {
	f, err := os.CreateTemp("", AppID+"-paste-*"+img.ext)
	if err != nil {
		return "", fmt.Errorf("save the copied image: %w", err)
	}
	_, err = f.Write(img.data)
	if err = errors.Join(err, f.Close()); err != nil {
		os.Remove(f.Name())
		return "", fmt.Errorf("save the copied image: %w", err)
	}
	return f.Name(), nil
}
