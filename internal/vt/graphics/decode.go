package graphics

import (
	"bufio"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
)

// The values of the f key. The default is RGBA.
const (
	formatRGB  = 24
	formatRGBA = 32
	formatPNG  = 100
)

// checkImage refuses what it can from the control data alone.
func (c *command) checkImage() failure {
	switch {
	case c.compression != 0 && c.compression != 'z':
		return errFormat
	case c.format == formatPNG:
		if c.size > maxImageBytes {
			return errTooBig
		}
		return ""
	case c.format != 0 && c.format != formatRGB && c.format != formatRGBA:
		return errFormat
	case c.s == 0 || c.v == 0:
		return errNoSize
	case !fits(int(c.s), int(c.v), 4):
		return errTooBig
	}
	return ""
}

func fits(width, height, pixelBytes int) bool {
	return width <= MaxSide && height <= MaxSide && width*height*pixelBytes <= maxImageBytes
}

// rawBytes returns the size of uncompressed RGB or RGBA data that passed checkImage.
func (c *command) rawBytes() int {
	if c.format == formatRGB {
		return int(c.s) * int(c.v) * 3
	}
	return int(c.s) * int(c.v) * 4
}

// decode reads an image that passed checkImage. It inflates no more than the
// image needs, and allocates only once the size is known to be within limits.
func (s *Store) decode(c *command, data *io.SectionReader) (*image.NRGBA, failure) {
	work := &s.work
	var r io.Reader = data
	cost := 1
	if c.compression != 0 {
		if !work.spend(decoderCost) {
			return nil, errBusy
		}
		inflated, err := zlib.NewReader(meteredReader{data, work})
		if err != nil {
			return nil, errZlib
		}
		r, cost = inflated, zlibCost
	}
	if c.format == formatPNG {
		return s.decodePNG(io.LimitReader(meteredReader{r, work}, maxImageBytes))
	}

	// Deflate shrinks by 1,032 to 1 at best.
	if size := int64(c.rawBytes()); c.compression == 0 && data.Size() < size || data.Size()*1032 < size {
		return nil, errShort
	}
	if !work.spend(int(c.s) * int(c.v) * 4 * cost) {
		return nil, errBusy
	}
	defer s.budget().Reserve(int(c.s)*int(c.v)*4, s.Shed)()
	expect(int(c.s) * int(c.v) * 4)
	pixels := image.NewNRGBA(image.Rect(0, 0, int(c.s), int(c.v)))
	_, err := io.ReadFull(r, pixels.Pix[:c.rawBytes()])
	if c.compression != 0 {
		if n, end := r.Read(make([]byte, 1)); err != nil || n > 0 || end != io.EOF {
			return nil, errZlib
		}
	} else if err != nil {
		return nil, errFile
	}
	if c.format == formatRGB {
		spreadRGB(pixels.Pix)
	}
	return pixels, ""
}

// spreadRGB turns the RGB data at the start of pix into opaque RGBA, in place.
func spreadRGB(pix []byte) {
	for i := len(pix)/4 - 1; i >= 0; i-- {
		r, g, b := pix[3*i], pix[3*i+1], pix[3*i+2]
		pix[4*i], pix[4*i+1], pix[4*i+2], pix[4*i+3] = r, g, b, 0xff
	}
}

func (s *Store) decodePNG(data io.Reader) (*image.NRGBA, failure) {
	if !s.work.spend(decoderCost) {
		return nil, errBusy
	}
	r := bufio.NewReader(data)
	width, height, pixelBytes, ok := pngSize(r)
	switch {
	case !ok:
		return nil, errPNG
	case !fits(width, height, pixelBytes):
		return nil, errTooBig
	case !s.work.spend(width * height * pixelBytes * pngCost):
		return nil, errBusy
	}
	defer s.budget().Reserve(width*height*pixelBytes, s.Shed)()
	expect(width * height * pixelBytes)
	img, err := png.Decode(r)
	if errors.Is(err, errSpent) {
		return nil, errBusy
	} else if err != nil {
		return nil, errPNG
	}
	return straighten(img), ""
}

// pngSize peeks at the header, which must be the first chunk.
func pngSize(r *bufio.Reader) (width, height, pixelBytes int, ok bool) {
	const start = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR"
	header, err := r.Peek(len(start) + 9)
	if err != nil || string(header[:len(start)]) != start {
		return 0, 0, 0, false
	}
	header = header[len(start):]
	pixelBytes = 4
	if header[8] == 16 {
		pixelBytes = 8
	}
	return int(binary.BigEndian.Uint32(header)), int(binary.BigEndian.Uint32(header[4:])), pixelBytes, true
}

// straighten returns a decoded PNG as eight-bit RGBA with straight alpha.
func straighten(img image.Image) *image.NRGBA {
	size := img.Bounds().Size()
	switch img := img.(type) {
	case *image.NRGBA:
		return img
	case *image.RGBA: // the decoder uses it only for opaque images
		return newPixels(img.Pix, size.X, size.Y)
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range img.Palette {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		pix := make([]byte, 0, 4*len(img.Pix))
		for _, i := range img.Pix {
			pix = append(pix, palette[i].R, palette[i].G, palette[i].B, palette[i].A)
		}
		return newPixels(pix, size.X, size.Y)
	}
	pixels := image.NewNRGBA(img.Bounds())
	draw.Draw(pixels, pixels.Rect, img, image.Point{}, draw.Src)
	return pixels
}

// A meteredReader charges for what passes through it, because a stream can be
// mostly padding that yields no pixels.
type meteredReader struct {
	r    io.Reader
	work *meter
}

var errSpent = errors.New("the work allowance is spent")

func (m meteredReader) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	if !m.work.spend(n * zlibCost) {
		return 0, errSpent
	}
	return n, err
}
