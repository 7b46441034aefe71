package logline

import "time"

// Duration is time.ParseDuration, but returns 0 for an invalid text. A log can have a million durations,
// nearly all in seconds or milliseconds, so those are read directly.
func Duration(text []byte) time.Duration {
	switch seconds, length := leadingSeconds(text); {
	case string(text[length:]) == "s":
		return seconds
	case string(text[length:]) == "ms" && seconds%1000 == 0:
		return seconds / 1000
	}
	duration, _ := time.ParseDuration(string(text))
	return duration
}

// leadingSeconds reads the decimal number at the start of a text, up to nine digits on each side of its point.
func leadingSeconds(text []byte) (seconds time.Duration, length int) {
	for ; length < min(len(text), 9) && text[length]-'0' <= 9; length++ {
		seconds = 10*seconds + time.Duration(text[length]-'0')
	}
	seconds *= time.Second
	if length+1 >= len(text) || text[length] != '.' || text[length+1]-'0' > 9 {
		return seconds, length
	}
	length++
	for _, unit := range &[...]time.Duration{1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1} {
		if length == len(text) || text[length]-'0' > 9 {
			break
		}
		seconds, length = seconds+unit*time.Duration(text[length]-'0'), length+1
	}
	return seconds, length
}
