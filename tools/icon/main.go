// Command icon writes the application's icon in the forms that desktops want.
package main

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"boringterminal/assets/icon"
)

func main() {
	hicolor := flag.String("hicolor", "", "write a freedesktop icon theme's files to this `folder`")
	icns := flag.String("icns", "", "write a macOS icon to this `file`")
	flag.Parse()
	log.SetFlags(0)
	if *hicolor == "" && *icns == "" {
		flag.Usage()
		os.Exit(2)
	}
	if *hicolor != "" {
		for _, size := range []int{16, 32, 48, 64, 128, 256, 512} {
			write(filepath.Join(*hicolor, fmt.Sprintf("%dx%d/apps/boringterminal.png", size, size)), encode(size))
		}
	}
	if *icns != "" {
		write(*icns, appleIcon())
	}
}

// appleIcon returns an icns file: a chunk that holds a chunk for each size.
func appleIcon() []byte {
	var body []byte
	for _, entry := range []struct {
		kind string
		size int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}, {"ic09", 512}, {"ic14", 512}, {"ic10", 1024}} {
		body = append(body, chunk(entry.kind, encode(entry.size))...)
	}
	return chunk("icns", body)
}

// chunk's length counts its own eight bytes of header.
func chunk(kind string, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
}

func encode(size int) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, icon.Draw(size)); err != nil {
		log.Fatal(err)
	}
	return b.Bytes()
}

func write(path string, data []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		log.Fatal(err)
	}
}
