// The types of `solver.js`, which wasm-bindgen writes for `src/`.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function read(text: string, goal: string | undefined, size: string): string;
export function shuffle(size: string, goal: string, steps: number | undefined, seed: number): string;
export function variants(): string;
export class Searches {
  solve(request: string): string;
  review(request: string): string;
  race(request: string): string;
}
