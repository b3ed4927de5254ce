/** The picture that stands for the site where a link to it is shared. Its size is the one that previews expect. */
export const PREVIEW = {
  path: '/preview.png',
  call: '/v1/render.png?pattern=gosper-glider-gun&start=90&window=-9,-3,60,32&size=1200',
  alt: "Gosper's glider gun and the gliders that it has fired",
}
