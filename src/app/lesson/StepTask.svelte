<!-- A step's question, marked at once, with its hints and solution. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { evaluateIfPossible } from '../../lesson/expression/evaluate';
  import type { Submission, Task } from '../../lesson/model';
  import type { Player } from './player.svelte';
  import Question from './Question.svelte';
  import Text from './Text.svelte';

  type Props = { player: Player; task: Task; written?: string; onwrite?: (text: string) => void };
  let { player, task, written = '', onwrite }: Props = $props();

  const { desk } = untrack(() => player);
  const { ask, key } = $derived(task);
  const { mark, hints } = $derived(player.context);
  const done = $derived(player.phase === 'done');
  const ready = $derived(desk.scene === player.step?.scene);
  const met = $derived(
    key.type === 'goal' && ready
      ? key.checks.map((check) => evaluateIfPossible(check, desk.scope) === true)
      : undefined,
  );
  /** With no control to settle on, there is nothing to hand in: the topic shows when the goal is met. */
  const automatic = $derived(ask.type === 'code' || (key.type === 'goal' && key.may.length === 0));
  const helps = $derived(ask.type !== 'write' && !(ask.predict && player.phase === 'asking'));
  const hasSolution = $derived(
    key.type === 'fill' || key.type === 'goal' || (key.type === 'code' && key.solution.length > 0),
  );
  const answers = $derived(key.type === 'fill' ? key.answers.map(({ value }) => String(value)) : []);

  let typed = $state.raw<Submission>();
  const draft = $derived.by((): Submission | undefined => {
    if (key.type === 'write') return typed ?? { type: 'write', text: written };
    if (typed || !done) return typed;
    return key.type === 'choice' ? { type: 'choice', option: key.option } : { type: 'fill', values: answers };
  });

  const action = $derived.by(() => {
    if (automatic) return undefined;
    if (ask.type === 'write') return 'Keep my answer';
    if (ask.predict && player.phase === 'asking') return 'Test my prediction';
    return ask.type === 'goal' ? 'Check my solution' : 'Check my answer';
  });

  let given = $state<HTMLElement>();
  async function help() {
    player.send({ type: 'hint' });
    await tick();
    // The button that had the focus is gone after the last help.
    if (document.activeElement === document.body) given?.focus();
  }

  function ondraft(next: Submission) {
    typed = next;
    if (next.type === 'write') onwrite?.(next.text);
  }

  $effect(() => {
    const scenario = desk.open?.bench.json;
    if (automatic && scenario && met?.every(Boolean))
      untrack(() => player.submit({ type: 'goal', scenario }));
  });
</script>

<Question
  {ask}
  {draft}
  {ondraft}
  onsubmit={(answer) => player.submit(answer)}
  {mark}
  {met}
  {action}
  closed={done}
>
  {#if done}
    {#if !mark && key.type !== 'goal'}<div class="help"><Text text={key.solution} /></div>{/if}
  {:else if helps}
    {#if player.can('detour')}
      <button type="button" class="button" onclick={() => player.send({ type: 'detour' })}>
        Take a closer look
      </button>
    {/if}
    <div class="hints" tabindex="-1" bind:this={given} aria-live="polite">
      {#each key.hints.slice(0, hints) as hint, index (index)}
        <div class="help"><span class="eyebrow">Hint {index + 1}</span><Text text={hint} /></div>
      {/each}
      {#if hints > key.hints.length}
        <div class="help">
          <span class="eyebrow">Solution</span>
          {#if answers.length > 0}<p><b>{answers.join(' · ')}</b></p>{/if}
          <Text text={key.solution} />
          {#if key.type === 'goal'}
            <button type="button" class="button" onclick={() => player.showSolution()}>
              Put it in the lab
            </button>
          {/if}
        </div>
      {/if}
    </div>
    {#if hints < key.hints.length + Number(hasSolution)}
      <button type="button" class="button plain" onclick={help}>
        {hints < key.hints.length ? `Give me ${hints ? 'another' : 'a'} hint` : 'Show the solution'}
      </button>
    {/if}
  {/if}
</Question>

<style>
  .hints,
  .help {
    display: grid;
    gap: 0.75rem;
  }
  .hints {
    outline: none;
  }
  .hints:not(:has(*)) {
    margin-top: -0.75rem;
  }
  .help {
    gap: 0.25rem;
    font-size: 0.9375rem;
  }
  .help button {
    justify-self: start;
  }
  .plain {
    margin-bottom: -0.5rem;
    color: var(--quiet);
  }
</style>
