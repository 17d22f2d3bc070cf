package analysis

import "fmt"

// IsProgram reports whether a path has the extension of a language.
func IsProgram(path string) bool {
	_, known := LanguageOf(path)
	return known
}

// MayRewrite returns an error unless a file's extension says which language it
// is in. To read any other file as the default language does no harm, but to
// rewrite it could: much JavaScript is Lox with a few mistakes. The target is the
// path without symbolic links, and must be of the same language.
func MayRewrite(path, target string) error {
	language, known := LanguageOf(path)
	reason := "its extension names no language"
	if known {
		if targetLanguage, known := LanguageOf(target); known && targetLanguage == language {
			return nil
		}
		reason = "it is a link to " + target
	}
	return fmt.Errorf("%s is left as it is, since %s; if it is %s, add `--lang %s`", path, reason, language.Title, language.Name)
}
