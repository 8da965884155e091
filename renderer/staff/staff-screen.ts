import type { Reply, StaffCommand } from '../../core/contract/command.ts';
import type { Button } from '../../core/contract/deck.ts';
import type { StaffAction, StaffView } from '../../core/contract/staff.ts';
import type { Pen } from '../art/pen.ts';
import { COLOURS, GOLD } from '../art/theme.ts';
import { paintDocument } from '../popups/document.ts';
import type { Scene } from '../scene.ts';
import { columns, FILL, grid, inset, type Rect, rows } from '../stage/rect.ts';
import { paintConfirmation, paintKeypad, paintTouchTest } from './dialogs.ts';
import { Entry } from './entry.ts';

const DECK_HELP = 'Hold 1, 2: previous, next   ·   Hold 3, 4: page   ·   Hold 5 or Deal: choose   ·   Cash Out: back';

/** An action on its way: its questions, and then its confirmation. */
interface Task {
  readonly action: StaffAction;
  readonly values: Record<string, unknown>;
  answered: number;
  /** Null once every question is answered. */
  entry: Entry | null;
  error: string;
  saysYes: boolean;
}

/** Lays out whichever staff page the cabinet has open. The cabinet checks the keys; this only asks and sends. */
export class StaffScreen {
  private staff: StaffView | null = null;
  private focus = 0;
  private page = 0;
  private pageCount = 1;
  private task: Task | null = null;
  private touches: [number, number][] | null = null;
  private reply: Reply | null = null;
  /** Tells one dialog from the next that looks the same, since its buttons belong to one task. */
  private choices = 0;

  constructor(private readonly scene: Scene) {}

  take(staff: StaffView | null): void {
    const before = this.staff;
    this.staff = staff;
    if (staff?.page !== before?.page || staff?.key !== before?.key) {
      this.focus = 0;
      this.task = this.touches = this.reply = null;
    }
    if (staff?.title !== before?.title) this.page = 0;
    if (!staff) return;
    // The focus stays with its action while others come and go.
    const at =
      staff.page === before?.page
        ? staff.actions.findIndex(({ label }) => label === before.actions[this.focus]?.label)
        : 0;
    this.focus = at >= 0 ? at : staff.actions.length === before?.actions.length ? this.focus : 0;
    // Nobody may say yes to words that are no longer true.
    const asked = this.task?.action;
    if (!staff.actions.some((one) => one.label === asked?.label && one.confirm === asked.confirm)) this.task = null;
    if (before && staff.press && staff.press.count !== before.press?.count) this.press(staff, staff.press.button);
  }

  draw(area: Rect, staff: StaffView, onDemo: (() => void) | null): void {
    const { task, touches, scene } = this;
    const key = JSON.stringify([
      { ...staff, press: null },
      this.focus,
      this.page,
      this.reply,
      scene.preferences.fourColours,
    ]);
    scene.stage.draw('staff', area, key, (pen, rect) => this.paintPage(pen, rect, staff, onDemo));
    if (!task && !touches) return;
    scene.stage.draw('staff dialog', area, JSON.stringify([this.choices, task, touches]), (pen, rect) => {
      const answers = { yes: () => this.advance(), no: () => this.back(staff) };
      pen.touch('', rect, () => {});
      pen.focus = task?.saysYes ? 'Yes' : 'No';
      if (!task) paintTouchTest(pen, rect, touches!, answers.no);
      else if (!task.entry) paintConfirmation(pen, rect, task.action, task.values, answers);
      else paintKeypad(pen, rect, task.action.questions![task.answered]!.label, task.entry, task.error, answers);
    });
  }

  private paintPage(
    pen: Pen,
    rect: Rect,
    { page, title, key, blocks, actions }: StaffView,
    onDemo: (() => void) | null,
  ): void {
    const { u } = pen;
    // The first page is mostly a menu, so its buttons are larger.
    const [leastW, rowH] = page === 'home' && blocks.length < 5 ? [290 * u, 112 * u] : [172 * u, 78 * u];
    const most = Math.floor(rect.w / leastW);
    const rowCount = Math.ceil(actions.length / most);
    const sizes = [58 * u, FILL, 40 * u, rowCount * rowH - 10 * u, 24 * u] as const;
    const [top, content, answer, buttons, help] = rows(inset(rect, 16 * u, 8 * u), sizes, 8 * u);
    pen.box(rect, [COLOURS.deep, COLOURS.night]);
    this.pageCount = paintDocument(pen, content, blocks, this.page, this.scene.preferences.fourColours);

    const pager = this.pageCount > 1 ? u : 0;
    const [name, previous, number, next, badge, demo] = columns(
      top,
      [FILL, 120 * pager, 70 * pager, 120 * pager, 150 * u, onDemo ? 104 * u : 0],
      10 * u,
    );
    pen.text(title, name, { size: 42 * u, font: 'Slab', fill: GOLD, align: 'left' });
    pen.text(`${key.toUpperCase()} KEY`, badge, { size: 26 * u, fill: COLOURS.pale, align: 'right' });
    if (onDemo) pen.button('DEMO', demo, onDemo, { tone: 'red' });
    if (pager) {
      pen.button('Page up', previous, () => this.turnPage(-1), { tone: 'blue' });
      pen.text(`${Math.min(this.page + 1, this.pageCount)} / ${this.pageCount}`, number, { size: 28 * u });
      pen.button('Page down', next, () => this.turnPage(1), { tone: 'blue' });
    }

    const { reply } = this;
    const said = reply && (reply.ok ? reply.message : reply.error);
    if (said)
      pen.paragraph(
        said,
        answer,
        { size: 28 * u, font: 'Bold', fill: reply.ok ? COLOURS.green : COLOURS.warning },
        1.05,
      );
    pen.focus = actions[this.focus]?.label ?? null;
    grid(
      buttons,
      actions.length,
      Math.max(Math.min(4, most), Math.ceil(actions.length / rowCount)),
      12 * u,
      10 * u,
    ).forEach((place, index) => {
      const { label, unavailable, urgent } = actions[index]!;
      pen.button(label, place, () => this.choose(index), {
        tone: unavailable ? 'dark' : urgent ? 'yellow' : 'blue',
        size: (0.35 * rowH) / u,
      });
    });
    pen.text(DECK_HELP, help, { size: 19 * u, font: 'Plain', fill: COLOURS.pale });
  }

  private press(staff: StaffView, button: Button): void {
    const { task } = this;
    const step = button === 'hold1' ? -1 : button === 'hold2' ? 1 : 0;
    const turn = button === 'hold3' ? -1 : button === 'hold4' ? 1 : 0;
    const chooses = button === 'hold5' || button === 'deal_draw';
    if (button === 'cash_out') this.back(staff);
    else if (this.touches) this.touches = chooses ? null : this.touches;
    else if (task?.entry) {
      if (chooses) this.advance();
      else if (turn) task.entry.turn(turn);
      else task.entry.move(step);
    } else if (task) {
      if (step) task.saysYes = !task.saysYes;
      else if (chooses && task.saysYes) this.advance();
      else if (chooses) this.back(staff);
    } else if (chooses) this.choose(this.focus);
    else if (turn) this.turnPage(turn);
    else this.focus = (this.focus + step + staff.actions.length) % staff.actions.length;
  }

  private turnPage(by: number): void {
    this.page = (Math.min(this.page, this.pageCount - 1) + by + this.pageCount) % this.pageCount;
  }

  /** The last action of every page leads out of it. */
  private back({ actions }: StaffView): void {
    if (this.task ?? this.touches) this.task = this.touches = null;
    else this.choose(actions.length - 1);
  }

  private choose(index: number): void {
    const action = this.staff?.actions[index];
    if (!action) return;
    this.focus = index;
    this.choices++;
    this.reply = action.unavailable ? { ok: false, error: action.unavailable } : null;
    if (action.unavailable) return;
    if (action.does === 'touch_test') this.touches = [];
    else if (action.does === 'sound_test') {
      this.scene.play('test');
      this.reply = { ok: true, message: 'A rising scale of eight notes is playing.' };
    } else {
      this.task = { action, values: { ...action.does }, answered: 0, entry: null, error: '', saysYes: false };
      this.ask(this.task);
    }
  }

  private ask(task: Task): void {
    const question = task.action.questions?.[task.answered];
    task.entry = question ? new Entry(question.format, task.values[question.field]) : null;
    task.error = '';
    if (!question && !task.action.confirm) this.advance();
  }

  private advance(): void {
    const { task } = this;
    if (!task) return;
    const read = task.entry?.read();
    if (read && 'error' in read) task.error = read.error;
    else if (read) {
      task.values[task.action.questions![task.answered++]!.field] = read.value;
      this.ask(task);
    } else {
      this.task = null;
      void this.send(task.values as StaffCommand);
    }
  }

  private async send(command: StaffCommand): Promise<void> {
    const reply = await this.scene.send(command);
    const speaksForItself = command.type === 'menu' || command.type === 'recall';
    this.reply = reply.ok && !reply.message && !speaksForItself ? { ok: true, message: 'Done.' } : reply;
    this.scene.stage.invalidate();
  }
}
