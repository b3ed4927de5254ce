import { csharp } from './csharp.ts'
import { go } from './go.ts'
import { javascript, typescript } from './javascript.ts'
import type { Language } from './language.ts'
import { python } from './python.ts'

export const LANGUAGES: readonly Language[] = [python, javascript, typescript, go, csharp]
