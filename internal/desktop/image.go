package desktop

import (
	"errors"
	"fmt"
	"os"
)

// maxImageBytes bounds a pasted image; a 6K screenshot is about 30 MiB.
const maxImageBytes = 64 << 20

// ErrNoImage means that the clipboard holds no image.
var ErrNoImage = errors.New("the clipboard holds no image")

var errImageTooLarge = fmt.Errorf("the copied image is larger than %d MiB", maxImageBytes>>20)

// A copiedImage is an encoded image and its file extension.
type copiedImage struct {
	data []byte
	ext  string
}

// PasteImage writes the clipboard's image to a new file that only the user can
// read, then calls done from Dispatch with its path, or with [ErrNoImage] or
// another error. Call it when a paste finds no text.
func (d *Desktop) PasteImage(done func(path string, err error)) {
	read := clipboardImage()
	go func() {
		var path string
		img, err := read()
		if err == nil {
			path, err = img.save()
		}
		d.post(func() { done(path, err) })
	}()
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
