import { Container } from 'pixi.js';
import { isSame } from './is-same.ts';
import { NOWHERE, outward, type Rect } from './rect.ts';

/**
 * A part of the screen that is built once, and shows whatever its props say. It is updated only when they differ, so
 * `update` must read nothing else. Props are plain data, and every position in them is in pixels of the window.
 */
export abstract class Component<Props> extends Container {
  #props: Props | null = null;

  /** What it last showed. */
  get props(): Props | null {
    return this.#props;
  }

  /** Its words, for `vpcabScreen.texts()`. */
  get says(): string | undefined {
    return undefined;
  }

  constructor() {
    super({ visible: false });
  }

  /** Null hides it. */
  show(props: Props | null): void {
    this.visible = props !== null;
    if (props === null) return;
    const hasChanged = !isSame(props, this.#props);
    this.#props = props;
    if (hasChanged) this.update(props);
  }

  protected abstract update(props: Props): void;
}

/** The only kind of component that puts pixels on the screen. The others are made of these. */
export abstract class Leaf<Props> extends Component<Props> {
  /** The pixels that it covers. This is a new object after each change, which is how the stage finds changes. */
  extent: Rect = NOWHERE;

  constructor() {
    super();
    this.eventMode = 'none';
  }

  protected update(props: Props): void {
    this.extent = outward(this.draw(props));
  }

  /** Returns what it has covered. */
  protected abstract draw(props: Props): Rect;
}

/** Every component in sight, from back to front. */
export function componentsOf(parent: Container, found: Component<unknown>[] = []): Component<unknown>[] {
  for (const child of parent.children) {
    if (!child.visible) continue;
    if (child instanceof Component) found.push(child as Component<unknown>);
    if (!(child instanceof Leaf)) componentsOf(child, found);
  }
  return found;
}
