package font

import (
	"encoding/binary"
	"io"

	gotext "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
)

var sbixTag = ot.MustNewTag("sbix")

// maxPictureBytes is far above any real emoji's file.
const maxPictureBytes = 4 << 20

// An sbix is Apple's table of bitmaps. It is read from the file a picture at a
// time, because go-text would copy all of it, and Apple Color Emoji's is huge.
type sbix struct{ table io.ReaderAt }

// uint32At returns zero where it cannot read, which callers take as "none".
func uint32At(r io.ReaderAt, offset int64) int64 {
	var b [4]byte
	if _, err := r.ReadAt(b[:], offset); err != nil {
		return 0
	}
	return int64(binary.BigEndian.Uint32(b[:]))
}

// fontTables lists the table directory of one font of a file.
func fontTables(file io.ReaderAt, index int) map[ot.Tag]*io.SectionReader {
	var directory int64
	if uint32At(file, 0) == int64(ot.MustNewTag("ttcf")) {
		directory = uint32At(file, 12+4*int64(index))
	}
	tables := map[ot.Tag]*io.SectionReader{}
	for i := range uint32At(file, directory+4) >> 16 {
		entry := directory + 12 + 16*i
		tables[ot.Tag(uint32At(file, entry))] = io.NewSectionReader(file, uint32At(file, entry+8), uint32At(file, entry+12))
	}
	return tables
}

// picture returns a glyph's image file from the smallest strike that has at
// least so many pixels to the em, or else the largest. If flipped, it is to be mirrored.
func (s *sbix) picture(id gotext.GID, pixels int64) (file []byte, flipped bool) {
	const mostStrikes, mostReferences = 64, 4
	var best, bestPixels int64
	for i := range min(uint32At(s.table, 4), mostStrikes) {
		strike := uint32At(s.table, 8+4*i)
		size := uint32At(s.table, strike) >> 16
		if bestPixels < pixels && size > bestPixels || size >= pixels && size < bestPixels {
			best, bestPixels = strike, size
		}
	}
	for range mostReferences {
		kind, data := s.record(best, id)
		if kind != "dupe" && kind != "flip" || len(data) < 2 {
			return data, flipped
		}
		id, flipped = gotext.GID(binary.BigEndian.Uint16(data)), flipped != (kind == "flip")
	}
	return nil, false
}

func (s *sbix) record(strike int64, id gotext.GID) (kind string, data []byte) {
	const header = 8 // the origin, then the kind
	offsets := strike + 4 + 4*int64(id)
	start, end := uint32At(s.table, offsets), uint32At(s.table, offsets+4)
	if end-start <= header || end-start > maxPictureBytes {
		return "", nil
	}
	record := make([]byte, end-start)
	if _, err := s.table.ReadAt(record, strike+start); err != nil {
		return "", nil
	}
	return string(record[4:header]), record[header:]
}
