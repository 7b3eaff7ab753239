// The yardstick: the Rust benchmark's baseline in plain JavaScript. Do not tune or slow it.

/** The flashes of so many steps, from a padded byte grid and an explicit stack. */
export function baseline(cells: Uint8Array, width: number, steps: number): number {
  const height = cells.length / width;
  const stride = width + 2;
  // During a step, zero means "outside, or already flashed".
  const levels = new Uint8Array(stride * (height + 2));
  for (let y = 0; y < height; y++)
    levels.set(cells.subarray(y * width, (y + 1) * width), (y + 1) * stride + 1);
  const stack = new Int32Array(cells.length);
  const around = Int32Array.of(-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1);
  let flashes = 0;
  for (let step = 0; step < steps; step++) {
    let top = 0;
    for (let y = 1; y <= height; y++) {
      for (let cell = y * stride + 1, end = cell + width; cell < end; cell++) {
        if (++(levels[cell] as number) > 9) {
          levels[cell] = 0;
          stack[top++] = cell;
        }
      }
    }
    while (top > 0) {
      const cell = stack[--top] as number;
      flashes++;
      for (let side = 0; side < 8; side++) {
        const next = cell + (around[side] as number);
        if (levels[next] !== 0 && ++(levels[next] as number) > 9) {
          levels[next] = 0;
          stack[top++] = next;
        }
      }
    }
  }
  return flashes;
}
