package redact

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"strconv"
	"strings"

	"mgtriage/internal/lazy"
)

const (
	// deepestEncoding allows for a pull secret in an Ignition file in a Secret.
	deepestEncoding = 3
	shortestEncoded = 20
	mostInflated    = 4 << 20
	gzipInBase64    = "H4sI"
)

var (
	basicCredentials = lazy.Regexp(`^[\w.@+|$-]{2,}:[!-.0-~][!-9;-~]{3,}\n?$`)
	wrappedLine      = lazy.Regexp(`^\r?\n *[A-Za-z0-9+/]+={0,2}(?m:\r?$)`)
)

func isBase64(c byte) bool   { return isAlphanumeric(c) || c == '+' || c == '/' }
func isWordByte(c byte) bool { return isBase64(c) || c == '-' }

// longWords inspects what no literal announces: base64, and kubeadmin passwords.
func (s *scan) longWords() {
	for at := shortestEncoded - 1; at < len(s.text); at += shortestEncoded {
		if !isWordByte(s.text[at]) {
			continue
		}
		start, end := s.run(at, isWordByte)
		if start > 0 && s.text[start-1] == '\\' {
			start++ // the letter of an escape such as \n
		}
		for part := start; part+shortestEncoded <= end; part++ {
			if part > start && isAlphanumeric(s.text[part-1]) {
				continue
			}
			if isKubeadminPassword(s.text[part:end]) {
				s.mask(part, part+kubeadminPasswordLength)
			} else if encodesText(s.text[part:end]) {
				part = s.base64(part)
			}
		}
		at = end
	}
}

// encodesText reports whether a word starts like gzip or ASCII text in base64.
func encodesText(word string) bool {
	// In base64, a printable byte starts with a character between C and f.
	if word[0] < 'C' || word[0] > 'f' {
		return false
	}
	var head [shortestEncoded]byte
	n, err := base64.StdEncoding.Decode(head[:], []byte(word[:shortestEncoded]))
	unprintable := func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\r' && r != '\t' }
	return err == nil && (strings.HasPrefix(word, gzipInBase64) || !bytes.ContainsFunc(head[:n], unprintable))
}

// base64 masks the encoded text at start if it holds a credential, and returns its end.
func (s *scan) base64(start int) (end int) {
	for end = start; end < len(s.text) && isBase64(s.text[end]); end++ {
	}
	for wrapped := end-start == 64 || end-start == 76; wrapped; {
		line := wrappedLine().FindString(s.text[end:])
		end, wrapped = end+len(line), len(line) > 64
	}
	for end < len(s.text) && s.text[end] == '=' {
		end++
	}
	if s.depth == deepestEncoding {
		return end
	}
	// A text that was cut decodes as far as it goes.
	decoded, _ := base64.RawStdEncoding.DecodeString(strings.ReplaceAll(strings.TrimRight(s.text[start:end], "=\r"), " ", ""))
	if inflater, err := gzip.NewReader(bytes.NewReader(decoded)); err == nil {
		decoded, _ = io.ReadAll(io.LimitReader(inflater, mostInflated))
	}
	if basicCredentials().Match(decoded) || len(find(string(decoded), s.depth+1)) > 0 {
		s.mask(start, end)
	}
	return end
}

// percentEncoded masks the credentials inside data URLs and query strings.
func (s *scan) percentEncoded() {
	end := 0
	for at := range occurrences(s.text, "%") {
		if _, escaped := unescapeAt(s.text, at); at < end || !escaped || s.depth == deepestEncoding {
			continue
		}
		var start int
		start, end = s.run(at, func(c byte) bool { return c > ' ' && c != '"' })
		var decoded []byte
		var offsets []int
		for i := start; i < end; i++ {
			c, escaped := unescapeAt(s.text, i)
			decoded, offsets = append(decoded, c), append(offsets, i)
			if escaped {
				i += 2
			}
		}
		offsets = append(offsets, end)
		for _, found := range find(string(decoded), s.depth+1) {
			s.mask(offsets[found.start], offsets[found.end])
		}
	}
}

func unescapeAt(text string, at int) (c byte, escaped bool) {
	if text[at] == '%' && at+3 <= len(text) {
		if code, err := strconv.ParseUint(text[at+1:at+3], 16, 8); err == nil {
			return byte(code), true
		}
	}
	return text[at], false
}
