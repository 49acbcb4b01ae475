package graphics

import (
	"bytes"
	"encoding/binary"
	"image"
	"runtime"
)

// expect precedes the allocation of size bytes of pixels. Before a very large one
// it collects the images already dropped: left to its own pace, the collector
// lets a run of them take four times the quota.
func expect(size int) {
	if size >= 16<<20 {
		runtime.GC()
	}
}

func newPixels(pix []byte, width, height int) *image.NRGBA {
	return &image.NRGBA{Pix: pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

func clone(src *image.NRGBA) *image.NRGBA {
	expect(len(src.Pix))
	return newPixels(bytes.Clone(src.Pix), src.Rect.Dx(), src.Rect.Dy())
}

// filled returns pixels of one colour, given as 0xRRGGBBAA.
func filled(size image.Point, rgba uint32) *image.NRGBA {
	expect(4 * size.X * size.Y)
	return newPixels(bytes.Repeat(binary.BigEndian.AppendUint32(nil, rgba), size.X*size.Y), size.X, size.Y)
}

// paint puts the pixels of src that start at from on a rectangle of dst.
// image/draw has no fast path for straight alpha.
func paint(dst *image.NRGBA, to image.Rectangle, src *image.NRGBA, from image.Point, replace bool) {
	for y := range to.Dy() {
		under := dst.Pix[dst.PixOffset(to.Min.X, to.Min.Y+y):][:4*to.Dx()]
		over := src.Pix[src.PixOffset(from.X, from.Y+y):][:len(under)]
		if replace {
			copy(under, over)
			continue
		}
		for i := 0; i < len(under); i += 4 {
			blend((*[4]byte)(under[i:]), [4]byte(over[i:]))
		}
	}
}

// blend is Porter and Duff's "over" for straight alpha.
func blend(under *[4]byte, over [4]byte) {
	switch over[3] {
	case 0:
	case 0xff:
		*under = over
	default:
		top := uint32(over[3]) * 0xff
		bottom := uint32(under[3]) * uint32(0xff-over[3])
		sum := top + bottom
		for i := range 3 {
			under[i] = byte((uint32(over[i])*top + uint32(under[i])*bottom + sum/2) / sum)
		}
		under[3] = byte((sum + 0x7f) / 0xff)
	}
}
