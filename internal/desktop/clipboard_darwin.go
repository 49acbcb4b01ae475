package desktop

import (
	"context"
	"errors"

	"boringterminal/internal/desktop/cocoa"
)

const pngFileType uint = 4 // NSBitmapImageFileTypePNG

// clipboardImage reads the pasteboard, which belongs to the main thread, and
// returns a function that does the slow part on any goroutine.
func clipboardImage() func(context.Context) (copiedImage, error) {
	png, err := pasteboardData("public.png")
	if !errors.Is(err, ErrNoImage) {
		return func(context.Context) (copiedImage, error) { return copiedImage{png, ".png"}, err }
	}
	tiff, err := pasteboardData("public.tiff")
	return func(context.Context) (copiedImage, error) {
		if err != nil {
			return copiedImage{}, err
		}
		cocoa.Pool(func() {
			bitmap := cocoa.ImageRepWithData.Call(cocoa.Data(tiff))
			png = cocoa.GoBytes(cocoa.Representation.Send(bitmap, pngFileType, cocoa.EmptyDictionary.Call()))
		})
		if len(png) == 0 {
			return copiedImage{}, errors.New("the copied image cannot be converted to PNG")
		}
		return copiedImage{png, ".png"}, nil
	}
}

func pasteboardData(uti string) (b []byte, err error) {
	cocoa.Pool(func() {
		data := cocoa.DataForType.Send(cocoa.GeneralPasteboard.Call(), cocoa.String(uti))
		switch size := cocoa.Get[uint](cocoa.DataLength, data); {
		case size == 0:
			err = ErrNoImage
		case size > maxPasteBytes:
			err = errTooLarge
		default:
			b = cocoa.GoBytes(data)
		}
	})
	return b, err
}

// clipboardText is nil: GLFW reads the pasteboard's text.
var clipboardText func(ctx context.Context, primary bool) (string, error)
