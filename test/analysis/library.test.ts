import { expect, it } from 'vitest'
import { analyze } from '../../worker/analysis/index.ts'
import { Budget } from '../../worker/life/index.ts'
import { PATTERNS, universeOfName } from '../../worker/patterns/index.ts'

function expectedOf({ name, kind, period, apgcode, lifespan }) {
  if (kind === 'gun' || kind === 'puffer') return { kind: 'grows', growth: 'linear', period: BigInt(period) }
  if (kind === 'breeder') return { kind: 'grows', growth: 'quadratic' }
  if (kind === 'growing') return { kind: 'grows' }
  if (kind === 'methuselah' || kind === 'transient')
    return { kind: expect.stringMatching(/^(settles|dies)$/), lifespan: BigInt(lifespan) }
  return { kind, period: BigInt(period), ...(apgcode && { apgcode, name }) }
}

it.each(PATTERNS)('confirms that $name is a $kind', (entry) => {
  expect(analyze(universeOfName(entry.name, new Budget()), new Budget(3e9))).toMatchObject(expectedOf(entry))
})
