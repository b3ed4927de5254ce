import { config } from 'zod'

// Zod would find out whether it may generate code by trying, which a page's policy reports as a violation.
config({ jitless: true })
