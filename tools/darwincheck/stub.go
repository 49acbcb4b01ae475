package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	cName   = regexp.MustCompile(`\bC\.(\w+)`)
	cDefine = regexp.MustCompile(`(?m)^#define (GLFW_\w+) +(-?\w+|\(.*\))`)
	cMacro  = regexp.MustCompile(`GLFW_\w+`)
)

// stub returns p's declarations as a package that needs no C.
func stub(p pkg) (string, error) {
	defines := map[string]string{}
	header, _ := os.ReadFile(filepath.Join(p.Dir, "glfw/include/GLFW/glfw3.h"))
	for _, m := range cDefine.FindAllSubmatch(header, -1) {
		defines[string(m[1])] = string(m[2])
	}
	fset := token.NewFileSet()
	imports, cTypes := map[string]bool{}, map[string]bool{}
	var decls bytes.Buffer
	var name string
	for _, file := range append(p.GoFiles, p.CgoFiles...) {
		f, err := parser.ParseFile(fset, filepath.Join(p.Dir, file), nil, parser.SkipObjectResolution)
		if err != nil {
			return "", err
		}
		name = f.Name.Name
		for _, imp := range f.Imports {
			imports[strings.Trim(imp.Path.Value, `"`)] = true
		}
		for _, d := range f.Decls {
			end := "\n"
			if fn, ok := d.(*ast.FuncDecl); ok {
				if !fn.Name.IsExported() {
					continue
				}
				fn.Body, end = nil, " { panic(0) }\n"
			} else if d.(*ast.GenDecl).Tok == token.IMPORT {
				continue
			}
			if err := printer.Fprint(&decls, fset, d); err != nil {
				return "", err
			}
			decls.WriteString(end)
		}
	}
	body := cName.ReplaceAllStringFunc(decls.String(), func(ref string) string {
		if v, ok := defines[ref[2:]]; ok {
			for cMacro.MatchString(v) {
				v = cMacro.ReplaceAllStringFunc(v, func(m string) string { return defines[m] })
			}
			return v
		}
		cTypes[ref[2:]] = true
		return "c_" + ref[2:]
	})
	src := "package " + name + "\n"
	for _, imp := range slices.Sorted(maps.Keys(imports)) {
		if regexp.MustCompile(`\b` + path.Base(imp) + `\.[A-Z]`).MatchString(body) {
			src += fmt.Sprintf("import %q\n", imp)
		}
	}
	for _, t := range slices.Sorted(maps.Keys(cTypes)) {
		src += "type c_" + t + " uintptr\n"
	}
	return src + body, nil
}
