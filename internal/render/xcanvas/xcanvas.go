//go:build linux && !wayland

// Package xcanvas carries pixels that were painted on the CPU to an X11 window, without OpenGL.
// It uses its caller's connection, and so belongs to the thread that does.
package xcanvas

/*
#cgo LDFLAGS: -lX11 -lXext
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>

// put shows width by height pixels at x, y. They lie offset bytes into memory, which is the segment if there is one.
static void put(Display *display, Window window, GC gc, int depth, ShmSeg segment, char *memory, size_t offset,
		int x, int y, int width, int height) {
	XShmSegmentInfo info = {.shmseg = segment, .shmaddr = memory};
	XImage image = {
		.width = width, .height = height, .format = ZPixmap, .data = memory + offset, .obdata = (char *)&info,
		.byte_order = LSBFirst, .bitmap_unit = 32, .bitmap_bit_order = LSBFirst, .bitmap_pad = 32,
		.depth = depth, .bits_per_pixel = 32, .bytes_per_line = 4 * width,
	};
	XInitImage(&image);
	if (segment)
		XShmPutImage(display, window, gc, &image, 0, 0, x, y, width, height, False);
	else
		XPutImage(display, window, gc, &image, 0, 0, x, y, width, height);
}
*/
import "C"

import (
	"image"
	"slices"
	"unsafe"
)

// A Display is Xlib's.
type Display = unsafe.Pointer

// HasGPU reports whether the server has any of the extensions through which OpenGL reaches a GPU.
func HasGPU(display Display) bool {
	return slices.ContainsFunc([]string{"DRI3", "DRI2", "NV-GLX"}, func(name string) bool {
		var unused C.int
		return C.XQueryExtension((*C.Display)(display), (*C.char)(unsafe.Pointer(unsafe.StringData(name+"\x00"))), &unused, &unused, &unused) != 0
	})
}

// Suits reports whether a window with the display's default visual can have a Canvas.
func Suits(display Display) bool {
	d := (*C.Display)(display)
	return takesOurPixels(d, C.XDefaultVisual(d, C.XDefaultScreen(d)), C.XDefaultDepth(d, C.XDefaultScreen(d)))
}

// takesOurPixels reports whether a pixel is 0xAARRGGBB, as on any display but one of 16 or 30 bits.
func takesOurPixels(d *C.Display, visual *C.Visual, depth C.int) bool {
	var count C.int
	formats := C.XListPixmapFormats(d, &count)
	defer C.XFree(unsafe.Pointer(formats))
	return visual.class == C.TrueColor && visual.red_mask == 0xff0000 && visual.green_mask == 0xff00 && visual.blue_mask == 0xff &&
		slices.ContainsFunc(unsafe.Slice(formats, count), func(f C.XPixmapFormatValues) bool {
			return f.depth == depth && f.bits_per_pixel == 32
		})
}

// A Canvas collects rectangles of pixels, and shows them together. The window keeps the picture, so
// they lie end to end from the start of one buffer, and a small change touches little of it.
type Canvas struct {
	display *C.Display
	window  C.Window
	gc      C.GC
	depth   C.int

	buffer  buffer
	used    int // pixels of the buffer
	pending []image.Rectangle
}

// New returns nil if the window's pixels are of another format.
func New(display Display, window uintptr) *Canvas {
	c := &Canvas{display: (*C.Display)(display), window: C.Window(window)}
	var attributes C.XWindowAttributes
	if C.XGetWindowAttributes(c.display, c.window, &attributes) == 0 || !takesOurPixels(c.display, attributes.visual, attributes.depth) {
		return nil
	}
	c.depth, c.gc = attributes.depth, C.XCreateGC(c.display, c.window, 0, nil)
	return c
}

// Resize makes room for a picture of so many pixels. It keeps a buffer that is not much too large,
// since a window that is being dragged has a new size for each frame.
func (c *Canvas) Resize(pixels int) {
	if have := len(c.buffer.pixels); have < pixels || have > 2*pixels {
		c.buffer.release(c.display)
		c.buffer = newBuffer(c.display, pixels+pixels/4)
	}
}

// Add returns the pixels that Show will put in r, row by row, with spare more after them to write over.
// Together they must be no more than Resize was told of.
func (c *Canvas) Add(r image.Rectangle, spare int) []uint32 {
	size := r.Dx() * r.Dy()
	if c.used+size+spare > len(c.buffer.pixels) { // rectangles may overlap
		c.Show()
	}
	pixels := c.buffer.pixels[c.used:][:size+spare]
	c.used += size
	c.pending = append(c.pending, r)
	return pixels
}

// Show returns once the server has drawn what was added, clipped to the window.
func (c *Canvas) Show() {
	offset := 0
	for _, r := range c.pending {
		C.put(c.display, c.window, c.gc, c.depth, c.buffer.segment, (*C.char)(unsafe.Pointer(&c.buffer.pixels[0])), C.size_t(offset),
			C.int(r.Min.X), C.int(r.Min.Y), C.int(r.Dx()), C.int(r.Dy()))
		offset += 4 * r.Dx() * r.Dy()
	}
	C.XSync(c.display, C.False)
	c.used, c.pending = 0, c.pending[:0]
}

// Shared reports whether the server reads the pixels from our memory, and not from the connection.
func (c *Canvas) Shared() bool { return c.buffer.segment != 0 }

// Close frees what the Canvas holds.
func (c *Canvas) Close() {
	c.buffer.release(c.display)
	C.XFreeGC(c.display, c.gc)
}
