package font

import (
	"os"
	"path/filepath"

	gotext "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
)

// macAssets is where macOS keeps PingFang and the fonts that it downloads. go-text does not look there.
const macAssets = "/System/Library/AssetsV2"

// assetFolders returns those with fonts in a folder that is laid out as macAssets is.
// It has many other kinds of asset, so it is not walked.
func assetFolders(root string) (found []string) {
	for _, folder := range []string{"", "PreinstalledAssetsV2/*"} {
		folders, _ := filepath.Glob(filepath.Join(root, folder, "com_apple_MobileAsset_Font*/*.asset/AssetData"))
		found = append(found, folders...)
	}
	return found
}

func scanAssets(root string) (found []fontscan.Footprint) {
	for _, folder := range assetFolders(root) {
		files, _ := os.ReadDir(folder)
		for _, file := range files {
			found = append(found, scanFile(filepath.Join(folder, file.Name()))...)
		}
	}
	return found
}

// scanFile returns nothing for what is not a font.
func scanFile(path string) (found []fontscan.Footprint) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	loaders, _ := ot.NewLoaders(file)
	for i, loader := range loaders {
		raw, _ := loader.RawTable(ot.MustNewTag("cmap"))
		table, _, _ := tables.ParseCmap(raw)
		cmap, _, err := gotext.ProcessCmap(table, tables.FPNone)
		if err != nil {
			continue
		}
		description, _ := gotext.Describe(loader, nil)
		footprint := fontscan.Footprint{
			Location: gotext.FontID{File: path, Index: uint16(i)},
			Family:   gotext.NormalizeFamily(description.Family), Aspect: description.Aspect,
		}
		for runes := cmap.Iter(); runes.Next(); {
			r, _ := runes.Char()
			footprint.Runes.Add(r)
		}
		found = append(found, footprint)
	}
	return found
}
